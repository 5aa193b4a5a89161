"""Values worth trying for a parameter, best first, written as a spec writes them.

Every size is 4, so that channels, features and classes agree whichever dim they are read from.
"""

import re

_SIZE = 4
_SIZES = re.compile(r".*(features|channels|_dim|_size|embeddings|d_model|classes|_shape)|n|m")
_WINDOWS = re.compile(r"(kernel|output|step)_size|.*(heads?|groups|factor|layers)")
_TENSORS = re.compile(
    r"(input|tensor|mat|batch|vec|x)\d?|self|other|target|weight|bias|query|key|value|src|tgt"
    r"|memory|indices|anchor|positive|negative|running_\w+|var|grid|theta|logits|log_.*|[ab]"
)
_LISTS_OF_TENSORS = re.compile(r"tensors|sequences|parameters|inputs|outputs|operands")


def ranks_for(api: str) -> list[int]:
    """Returns the numbers of dims to try for an API's tensors, the likeliest first."""
    spatial = re.search(r"([123])d", api)
    return [int(spatial[1]) + 2, 2] if spatial else [2, 4, 3, 1, 5]


def is_data(name: str, cpp_type: str) -> bool:
    """Whether a spec would list it under `inputs`."""
    if cpp_type:
        return "Tensor" in cpp_type
    return bool(_TENSORS.fullmatch(name) or _LISTS_OF_TENSORS.fullmatch(name))


def guesses(name: str, cpp_type: str, rank: int) -> list[object]:
    """Returns values to try. `cpp_type` is the parameter's plain C++ type, or empty."""
    if is_data(name, cpp_type):
        tensors = _tensors(rank)
        is_list = re.search(r"List|list|vector|ArrayRef", cpp_type) or (
            not cpp_type and _LISTS_OF_TENSORS.fullmatch(name)
        )
        return [[tensor, dict(tensor)] for tensor in tensors] if is_list else [*tensors]
    if "bool" in cpp_type:
        return [False, True]
    if re.search(r"ScalarType|Dtype", cpp_type) or name == "dtype":
        return ["float64", "int64"]
    if "MemoryFormat" in cpp_type:
        return ["contiguous_format", "channels_last"]
    if "string" in cpp_type:
        return ["sum", "mean"]
    if re.search(r"double|float|Scalar", cpp_type) or name == "lr":
        return [0.5, 2]
    if re.fullmatch(r"(dim|axis)\d?s?", name):
        return [1, 0, [1, 0], _SIZE]
    lists = [[_SIZE], [2, 2], [_SIZE, _SIZE], [1, 1], [2, 8], [2], [2, 2, 2], [_SIZE] * rank]
    is_size = _SIZES.fullmatch(name) and not _WINDOWS.fullmatch(name)
    numbers = [_SIZE, 2, 1] if is_size else [2, 1, _SIZE, 0]
    if re.search(r"ArrayRef|vector", cpp_type):
        return [*lists]
    return [*numbers] if "int" in cpp_type else [*numbers, *lists, 0.5]


def near(default: object) -> list[object]:
    """Returns other values of the same sort as a default."""
    match default:
        case bool():
            return []
        case int():
            return [default + 1, default + 2, default - 1]
        case float():
            return [default / 2, default * 2] if default else [0.1, 0.5]
        case tuple() if default and all(isinstance(item, float) for item in default):
            return [[item / 2 for item in default]]
    return []


def _tensors(rank: int) -> list[dict[str, object]]:
    shape, indices = [_SIZE] * rank, {"dtype": "int64", "range": [0, _SIZE]}
    return [
        {"shape": shape},
        {"shape": shape, "range": [0.1, 0.9]},
        {"shape": [_SIZE], **indices},
        {"shape": shape, **indices},
        {"shape": [_SIZE], "range": [1.1, 2]},
        {"shape": shape, "dtype": "bool"},
        {"shape": shape, "dtype": "complex64"},
        {"data": 0.5},
        {"shape": shape, "layout": "sparse_coo"},
    ]
