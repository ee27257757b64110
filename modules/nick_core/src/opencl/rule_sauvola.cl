// SPDX-License-Identifier: Apache-2.0
// Sauvola and Pietikainen (2000):  T = m * (1 + k * (deviation / range - 1))

RULE is_paper(Window w, Constants c)
{
    Real margin = w.excess + c.k * w.s;
    return margin * fabs(margin) > c.signed_k2 * c.inverse_range2 * w.inverse_n2 * w.signed_s2 * w.spread;
}
