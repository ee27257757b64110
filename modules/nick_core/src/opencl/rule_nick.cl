// SPDX-License-Identifier: Apache-2.0
// NICK (Khurshid, Siddiqi, Faure and Vincent, 2009):  T = m + k * sqrt((q - m * m) / n)
//
// Since s * s <= n * q, the right side does not cancel. The order of the operations decides ties, so it must stay.

RULE is_paper(Window w, Constants c)
{
    return w.excess * fabs(w.excess) * w.n > c.signed_k2 * (w.n * w.n * w.q - w.s * w.s);
}
