// SPDX-License-Identifier: Apache-2.0
// Shows whether the driver obeys the pragma in threshold_prelude.cl. Each result is 0 unless a product was fused with
// the sum that takes it. `a` is 1 + 2^-12, `b` is its square as a float, and `c` is 0.

__kernel void nick_rounding(__global float* results, float a, float b, float c)
{
    const float4 many = a + (float4)(0, c, c, c);
    results[0] = a * a - b;
    results[1] = (a + c) * (a + c) - b * (1 + c);
    results[2] = b - a * (a - c);
    results[3] = (a + 2 * c) * a + -b;
    vstore4(many * many - b, 1, results);
}
