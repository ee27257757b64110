# SPDX-License-Identifier: Apache-2.0
"""The pages that the reader's networks are fitted and scored on."""
