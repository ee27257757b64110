# SPDX-License-Identifier: Apache-2.0
"""The recogniser in one of Tesseract's fast language files, in PyTorch, so that gradients can pass through it."""

import io
import struct
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

TESSDATA = Path("/usr/share/tesseract-ocr/5/tessdata")
# The places of a language file's parts in its table of contents.
NETWORK, CHARACTERS, CODES = 17, 21, 22
HAS_LEARNING_RATES, IS_INTEGER = 64, 1


class Part(io.BytesIO):
    def take(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack("<" + layout, self.read(struct.calcsize("<" + layout)))

    def counted(self, kind: str) -> tuple[Any, ...]:
        return self.take(f"{self.take('I')[0]}{kind}")

    def matrix(self) -> Tensor:
        """A row for each output, which ends with its bias."""
        mode, rows, columns, _ = self.take("Biib")
        if not mode & IS_INTEGER:
            raise SystemExit("The language data must be that of tessdata_fast, as Debian's is.")
        weights = np.frombuffer(self.read(rows * columns), np.int8).reshape(rows, columns)
        return torch.tensor(weights * np.array(self.counted("d"))[:, None], dtype=torch.float32)


def lstm_of(gates: list[Tensor]) -> nn.LSTM:
    cell, entry, forget, out = gates
    weights = torch.cat([entry, forget, cell, out])
    layer = nn.LSTM(cell.shape[1] - len(cell) - 1, len(cell))
    own, earlier, biases = weights.split([layer.input_size, layer.hidden_size, 1], 1)
    layer.load_state_dict(
        {"weight_ih_l0": own, "weight_hh_l0": earlier, "bias_ih_l0": biases[:, 0], "bias_hh_l0": 0 * biases[:, 0]}
    )
    return layer.requires_grad_(False)


class Recogniser:
    """A convolution and a pooling, then an LSTM down each column, and three along the line: forth, back and forth."""

    def __init__(self, language: str) -> None:
        file = (TESSDATA / f"{language}.traineddata").read_bytes()
        starts = Part(file).counted("q")
        network, characters, codes = (Part(file[starts[i] :]) for i in (NETWORK, CHARACTERS, CODES))
        self.matrices: list[Tensor] = []
        self.lstms: list[nn.LSTM] = []
        self.add_layer(network)
        network.counted("s")
        self.blank = network.take("4i")[3]
        names = [characters.readline().decode().split(" ")[0] for _ in range(int(characters.readline()))]
        codes.take("I")
        self.codes = {name: codes.take(f"{codes.take('bi')[1]}i") for name in [" ", *names[1:]]}

    def add_layer(self, part: Part) -> None:
        part.take("b")
        kind, flags = part.counted("s")[0].decode(), part.take("bb4i")[2]
        part.counted("s")
        if kind == "Input":
            self.rows = part.take("5i")[1]
        elif kind in ("Convolve", "Maxpool"):
            part.take("2i")
        elif kind in ("Tanh", "Softmax"):
            self.matrices.append(part.matrix())
        elif kind.endswith("LSTM"):
            part.take("i")
            self.lstms.append(lstm_of([part.matrix() for _ in range(4)]))
        else:
            for _ in range(part.take("I")[0]):
                self.add_layer(part)
            if flags & HAS_LEARNING_RATES:
                part.counted("f")

    def __call__(self, cover: Tensor) -> Tensor:
        """From lines whose ink is 1 and whose paper is 0, to log-probabilities by step, by line and by code."""
        first, last = self.matrices
        if self.rows != cover.shape[2]:
            cover = functional.interpolate(cover, scale_factor=self.rows / cover.shape[2], mode="bilinear")
        kernels = first[:, :-1].reshape(-1, 1, 3, 3).mT.contiguous(memory_format=torch.channels_last)
        values = functional.conv2d(1 - 2 * cover, kernels, first[:, -1], padding=1)
        values = functional.max_pool2d(values, 3).tanh().permute(2, 3, 0, 1)
        values = self.lstms[0](values.flatten(1, 2))[0][-1].unflatten(0, values.shape[1:3])
        values = self.lstms[2](self.lstms[1](values)[0].flip(0))[0].flip(0)
        return functional.linear(self.lstms[3](values)[0], last[:, :-1], last[:, -1]).float().log_softmax(2)

    def losses(self, cover: Tensor, texts: list[str]) -> Tensor:
        """How unlikely it finds each text. One that is empty, or that it cannot write, costs nothing."""
        codes = [
            [*(code for each in text for code in self.codes[each])] if {*text} <= {*self.codes} else []
            for text in texts
        ]
        steps, lengths = self(cover), torch.tensor([len(each) for each in codes])
        wanted, counts = torch.tensor(sum(codes, []), dtype=torch.long), torch.full_like(lengths, len(steps))
        return functional.ctc_loss(steps, wanted, counts, lengths, self.blank, "none", True) * (lengths > 0)
