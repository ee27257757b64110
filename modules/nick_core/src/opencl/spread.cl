// SPDX-License-Identifier: Apache-2.0
// The spread of a window, n * q - s * s, from its exact sums. This compiles as OpenCL C and as C++, like the rules.
//
// In float that difference would cancel on plain paper, and lose the little noise that a threshold may depend on. It
// does not change when all pixels are moved by one grey level, so the sums are first moved, in integers, to a centre
// near the pixels. With the level nearest to the mean, the second term is at most about half of the first. The pixel
// itself is cheaper, and settings.cpp says when it is near enough. The integers wrap at 32 bits.

typedef struct
{
    Ints excess; // n * centre - s
    Ints q;      // the sum of the squared distances from the centre
} Centred;

// 1 / n by Newton's method, from a guess within an eighth. Devices round a division in different ways.
FUNCTION Real reciprocal(Real n)
{
    Real r = with_bits(0x7ef311c7 - bits_of(n));
    r = r * (2.0f - n * r);
    r = r * (2.0f - n * r);
    return r * (2.0f - n * r);
}

FUNCTION Ints nearest_level(Real s, Real inverse_n)
{
    return truncated(s * inverse_n + 0.5f);
}

FUNCTION Centred centre_sums(Ints centre, Ints n_times_centre, Ints s, Ints q)
{
    Ints excess = n_times_centre - s;
    Centred sums = {excess, q + centre * (excess - s)};
    return sums;
}

FUNCTION Real spread_of(Real n, Real centred_excess, Real centred_q)
{
    return n * centred_q - centred_excess * centred_excess;
}

// The integer whose lowest 32 bits are `wrapped`, and which lies within 2^31 of `estimate`.
FUNCTION Real unwrapped(Ints wrapped, Real estimate)
{
    // Floats as large as this are 2^32 apart, so adding it rounds.
    const float rounder = 4294967296.0f * (3 << 22);
    return to_float(wrapped) + (estimate - to_float(wrapped) + rounder - rounder);
}
