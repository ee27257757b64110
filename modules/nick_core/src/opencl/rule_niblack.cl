// SPDX-License-Identifier: Apache-2.0
// Niblack (1986):  T = m + k * deviation

RULE is_paper(Window w, Constants c)
{
    return w.excess * fabs(w.excess) > c.signed_k2 * w.spread;
}
