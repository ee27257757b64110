# SPDX-License-Identifier: Apache-2.0
"""Drawn photographs of sheets, and the networks that find the sheets and compare two of them."""
