// SPDX-License-Identifier: Apache-2.0
// Wolf and Jolion (2004):  T = m - k * (m - darkest) * (1 - deviation / range)
//
// A first pass over the image finds its darkest pixel, and the range, which is the largest deviation of any window.

RULE is_paper(Window w, Constants c)
{
    Real contrast = w.s - c.darkest * w.n;
    Real margin = w.excess + c.k * contrast;
    return margin * fabs(margin) > c.signed_k2 * c.inverse_range2 * w.inverse_n2 * contrast * contrast * w.spread;
}
