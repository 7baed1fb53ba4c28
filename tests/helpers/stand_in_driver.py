"""numba-cuda as far as it goes with no GPU: it compiles, links, caches and packs the arguments."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import torch


def _array_interface(tensor):
    data = tensor.data_ptr() if tensor.numel() else 0, False
    return {**tensor.numpy().__array_interface__, "data": data, "version": 2}


def stand_in_driver(patch):
    """For an H100 whose memory is the host's. Gives the lists of cubins loaded and of launches."""
    from numba.cuda import dispatcher
    from numba.cuda.cudadrv import devices, driver

    loaded, launched = [], []
    h100 = SimpleNamespace(compute_capability=(9, 0), id=0)
    context = SimpleNamespace(
        device=h100,
        create_module_image=lambda cubin, *_: loaded.append(bytes(cubin.code)) or MagicMock(),
        create_external_stream=lambda handle: handle,
    )
    patch.setattr(devices, "_runtime", MagicMock(get_or_create_context=lambda _: context))
    patch.setattr(dispatcher, "launch", lambda *arguments: launched.append(arguments[3:]))
    patch.setattr(driver, "_to_core_stream", lambda stream: stream)
    patch.setattr(torch.Tensor, "__cuda_array_interface__", property(_array_interface))
    return loaded, launched
