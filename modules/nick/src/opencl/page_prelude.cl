// SPDX-License-Identifier: Apache-2.0
// What page_rules.cl asks of its includer, for OpenCL.
#define RULE
#define quotient(a, b) ((a) / (b))
