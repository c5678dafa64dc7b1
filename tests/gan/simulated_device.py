"""A second device for a PyTorch that has only a CPU.

Its tensors keep their numbers on the host, but claim to be on the device "sim". Like CUDA, it
refuses to mix them with the host's, and it counts what would cost a GPU time. It shows placement
and traffic, and nothing of CUDA's rounding, random numbers or speed.
"""

from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from unittest.mock import patch

import torch
from torch.utils import _pytree, backend_registration
from torch.utils._python_dispatch import TorchDispatchMode

from corrfast.engine import devices
from corrfast.gan import loading, torch_backend, training

NAME = "sim"
COPIES = {"_to_copy", "copy_"}
NEED_AN_ANSWER = {"_local_scalar_dense", "nonzero", "masked_select", "equal", "_linalg_eigh"}


@dataclass
class Traffic:
    launches: Counter = field(default_factory=Counter)
    waits: Counter = field(default_factory=Counter)  # of the host for the device
    uploaded: int = 0  # bytes

    def reset(self):
        self.__init__()


class OnDevice(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, numbers):
        layout = numbers.shape, numbers.stride(), numbers.storage_offset()
        claim = cls._make_wrapper_subclass(cls, *layout, dtype=numbers.dtype, device=f"{NAME}:0")
        claim.numbers = numbers
        return claim

    def __repr__(self):
        return f"OnDevice({tuple(self.shape)})"

    def tolist(self):
        return self.cpu().tolist()

    @classmethod
    def __torch_dispatch__(cls, operation, types, args=(), kwargs=None):
        raise RuntimeError(f"{operation} met the simulated device outside its context")


class Simulator(TorchDispatchMode):
    def __init__(self):
        super().__init__()
        self.traffic = Traffic()

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        kwargs, name = kwargs or {}, operation.overloadpacket.__name__
        leaves, tree = _pytree.tree_flatten((args, kwargs))
        there = [leaf for leaf in leaves if isinstance(leaf, OnDevice)]
        ends_there = kwargs["device"].type == NAME if kwargs.get("device") else bool(there)
        if not there and not ends_there:
            return operation(*args, **kwargs)
        if name == "_has_compatible_shallow_copy_type":
            return False
        if name == "copy_":
            ends_there = isinstance(args[0], OnDevice)
        here = [leaf for leaf in leaves if torch.is_tensor(leaf) and type(leaf) is not OnDevice]
        if name in COPIES and (here or not ends_there):
            self._count_transfer(name, args, kwargs, ends_there)
        else:
            self._count_work(operation, name, here)

        host_args, host_kwargs = _pytree.tree_unflatten(list(map(_on_host, leaves)), tree)
        result = operation(*host_args, **host_kwargs)
        if torch.Tag.inplace_view in operation.tags:
            _follow_layout(args[0])
        if not ends_there:
            return result
        changed = {id(claim.numbers): claim for claim in there if operation._schema.is_mutable}
        return _pytree.tree_map_only(
            torch.Tensor,
            lambda out: changed[id(out)] if id(out) in changed else OnDevice(out),
            result,
        )

    def _count_transfer(self, name, args, kwargs, upwards):
        source = args[1] if name == "copy_" else args[0]
        if not upwards:
            self.traffic.waits["download"] += 1
            return
        self.traffic.uploaded += source.nbytes
        if not (getattr(source, "pinned", False) and kwargs.get("non_blocking")):
            self.traffic.waits["upload"] += 1

    def _count_work(self, operation, name, on_host):
        if any(tensor.ndim or torch.Tag.pointwise not in operation.tags for tensor in on_host):
            raise RuntimeError(f"{operation} got tensors of two devices")
        is_free = operation.is_view or torch.Tag.inplace_view in operation.tags
        if name in NEED_AN_ANSWER:
            self.traffic.waits[name] += 1
        elif not (is_free or "empty" in name or name == "_unsafe_view"):
            self.traffic.launches[name] += 1


def _on_host(value):
    if isinstance(value, torch.device):
        return torch.device("cpu")
    return value.numbers if isinstance(value, OnDevice) else value


def _follow_layout(claim):
    numbers = claim.numbers
    with torch.utils._mode_utils.no_dispatch(), torch._C._PreserveDispatchKeyGuard():
        torch._C._set_meta_in_tls_dispatch_include(True)
        claim.as_strided_(numbers.shape, numbers.stride(), numbers.storage_offset())


def _pinned(tensor):
    copy = tensor.clone()
    copy.pinned = True
    return copy


@cache
def _register():
    backend_registration._setup_privateuseone_for_python_backend(NAME)
    getattr(torch, NAME).get_amp_supported_dtype = lambda: [torch.float16, torch.bfloat16]
    torch._C._set_only_lift_cpu_tensors(True)  # or torch.tensor(device=) would pass the mode by
    # CUDA has one kernel for this. For a device without one, PyTorch takes it apart first.
    kernels = torch.library.Library("aten", "IMPL")
    kernels.impl("silu_backward", torch.library.fallthrough_kernel, "AutogradPrivateUse1")
    return kernels


@contextmanager
def simulated_device():
    """While it lasts, the generators take device="sim". It gives the `Traffic` so far."""
    _register()

    def choose(device):
        return NAME if device == NAME else devices.choose_device(device)

    with ExitStack() as stack:
        for module in (loading, training):
            stack.enter_context(patch.object(module, "choose_device", choose))
        stack.enter_context(patch.object(torch_backend, "Generator", lambda _: torch.Generator()))
        stack.enter_context(patch.object(torch.Tensor, "pin_memory", _pinned))
        stack.enter_context(
            torch.autograd.set_multithreading_enabled(False)
        )  # modes are per thread
        yield stack.enter_context(Simulator()).traffic
