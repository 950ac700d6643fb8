"""What is wrong in a data or level file, and how every reader collects it."""

from collections.abc import Callable, Iterable

from .._dataclass import dataclass
from .files import read_file

MAX_FAULTS = 100


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing wrong in a data file. Lines count from 1."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class DataError(ValueError):
    """A data file is wrong. `faults` holds all that was found, in the order of the lines."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(faults, key=lambda fault: fault.line))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class FaultLog:
    """The faults and warnings of one reading, each once. They are in `file` unless one is named."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.faults: dict[Fault, None] = {}
        self.warnings: dict[Fault, None] = {}

    def read(
        self,
        text: str | bytes | None,
        limit: int,
        reader: Callable[[str, int], bytes] = read_file,
    ) -> bytes:
        """The bytes of `text`, or else of the file. Raises `DataError` past `limit`."""
        try:
            data = reader(self.file, limit + 1) if text is None else as_bytes(text)
        except OSError as error:
            raise self.unreadable(error) from None
        if len(data) > limit:
            raise self.fatal(1, f"the file is larger than {limit:,} bytes; split it")
        return data

    def fault(self, line: int, cause: str, file: str | None = None) -> None:
        """Note a fault. One too many ends the reading."""
        if len(self.faults) >= MAX_FAULTS:
            raise self.fatal(line, f"stopped reading after {MAX_FAULTS} faults", file)
        self.faults[Fault(file or self.file, line, cause)] = None

    def warn(self, line: int, cause: str, file: str | None = None) -> None:
        """Note something doubtful or unsupported."""
        if len(self.warnings) == MAX_FAULTS:
            cause = f"no more warnings are listed after the first {MAX_FAULTS}"
        if len(self.warnings) <= MAX_FAULTS:
            self.warnings[Fault(file or self.file, line, cause)] = None

    def fatal(self, line: int, cause: str, file: str | None = None) -> DataError:
        """The error for a fault that ends the reading."""
        return DataError([*self.faults, Fault(file or self.file, line, cause)])

    def unreadable(self, error: OSError) -> DataError:
        """The error for a file that cannot be read at all."""
        return self.fatal(1, f"cannot read the file: {error.strerror}")

    def finish(self) -> None:
        """Raise `DataError` if any fault was noted."""
        if self.faults:
            raise DataError(self.faults)


def as_bytes(text: str | bytes) -> bytes:
    """Text as a file would hold it. What is no letter is left for the reader to report."""
    return text if isinstance(text, bytes) else text.encode(errors="surrogatepass")
