"""FANN in double precision (Debian's libfann-dev), through ctypes."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, c_double, c_float, c_uint, c_void_p

import numpy as np
from numpy.typing import NDArray

SIGMOID, INCREMENTAL, LINEAR_ERROR = 3, 0, 0


def fann_trainer(
    shape: list[int], inputs: NDArray[np.float64], targets: NDArray[np.float64], rate: float
) -> Callable[[int], None]:
    """A function that runs so many epochs of online backpropagation inside FANN's own loop."""
    fann = ctypes.CDLL("libdoublefann.so.2")
    fann.fann_create_standard_array.restype = fann.fann_create_train.restype = c_void_p
    network = c_void_p(fann.fann_create_standard_array(len(shape), (c_uint * len(shape))(*shape)))
    fann.fann_set_activation_function_hidden(network, SIGMOID)
    fann.fann_set_activation_function_output(network, SIGMOID)
    fann.fann_set_training_algorithm(network, INCREMENTAL)
    fann.fann_set_train_error_function(network, LINEAR_ERROR)
    fann.fann_set_learning_rate(network, c_float(rate))

    class TrainData(ctypes.Structure):
        _fields_ = (
            ("errno", c_uint),
            ("error_log", c_void_p),
            ("error_text", c_void_p),
            ("counts", c_uint * 3),
            ("inputs", POINTER(POINTER(c_double))),
            ("targets", POINTER(POINTER(c_double))),
        )

    data = TrainData.from_address(fann.fann_create_train(len(inputs), shape[0], shape[-1]))
    for rows, values in ((data.inputs, inputs), (data.targets, targets)):
        for (row, column), value in np.ndenumerate(values):
            rows[row][column] = value

    def train(epochs: int) -> None:
        fann.fann_train_on_data(network, ctypes.byref(data), epochs, 0, c_float(-1))

    return train
