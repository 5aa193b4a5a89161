"""What a run is asked to do, from the command line or from pytest's options."""

from pathlib import Path

from pydantic import BaseModel

from torch_parity.support.errors import ParityError, did_you_mean
from torch_parity.results.model import Selection, Shard

DEFAULT_TIMEOUT = 30.0
SAMPLE_DTYPES = (
    "float32", "float64", "float16", "bfloat16", "complex64", "complex128", "int8", "int16",
    "int32", "int64", "uint8", "bool",
)  # fmt: skip


class Settings(BaseModel):
    selectors: list[str] = []
    specs: list[Path] = []
    known: list[Path] = []
    variants: bool = False
    samples: bool = False
    sample_dtypes: list[str] = []
    libtorch: Path | None = None
    device: str = "cpu"
    shard: Shard | None = None
    baseline: Path | None = None
    results_file: Path | None = None
    timeout: float = DEFAULT_TIMEOUT
    whole_surface: bool = False
    """Check every API's surface despite the selectors: a new API has no case to be selected by."""

    @property
    def derives_variants(self) -> bool:
        return self.variants or not self.specs

    @property
    def sampled_dtypes(self) -> list[str]:
        """Empty if PyTorch's samples are not asked for. Naming a dtype asks for them."""
        for dtype in self.sample_dtypes:
            if dtype not in SAMPLE_DTYPES:
                raise ParityError(f"no samples in '{dtype}'{did_you_mean(dtype, SAMPLE_DTYPES)}")
        named = [dtype for dtype in SAMPLE_DTYPES if dtype in self.sample_dtypes]
        return named or (["float32"] if self.samples else [])

    def rerun_flags(self) -> list[str]:
        """What a command needs, beside a case's id, to run that case as this run did."""
        flags = [("--specs", path) for path in self.specs] + [("--known", p) for p in self.known]
        flags += [("--libtorch", self.libtorch)] if self.libtorch else []
        words = [str(word) for flag in flags for word in flag]
        words += ["--samples"] if self.sampled_dtypes else []
        words += [word for dtype in self.sample_dtypes for word in ("--sample-dtype", dtype)]
        return words + (["--device", self.device] if self.device != "cpu" else [])

    def selection(self) -> Selection:
        return Selection(
            selectors=self.selectors,
            specs=[str(path) for path in self.specs],
            variants=self.derives_variants,
            samples=bool(self.sampled_dtypes),
            sample_dtypes=self.sampled_dtypes,
            shard=self.shard,
        )


def parse_shard(text: str | None) -> Shard | None:
    if text is None:
        return None
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise ParityError(f"--shard is '{text}'; expected I/N with I from 1 to N, such as 2/3")
    return Shard(index=int(index), count=int(count))
