"""Split documents into words, and count them."""

import itertools
import string
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
lazy import regex
lazy from scipy import sparse

from polybayes.arrays.checks import frozen
from polybayes.arrays.types import Labels

type Tokenizer = Callable[[str], Iterable[str]]


@cache
def _word_pattern() -> regex.Pattern[str]:
    unspaced = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
    letter = r"[\p{L}\p{N}]"
    spaced, mark = f"[{letter}--[{unspaced}]]", r"\p{M}\u200c\u200d"
    return regex.compile(f"{spaced}[{spaced}{mark}]*|{letter}\\p{{M}}*", regex.VERSION1)


def tokenize(document: str) -> list[str]:
    """The words of a document: runs of letters and digits with their accents, in lower case.

    In scripts written without spaces, such as Chinese, each character is a word.

    >>> tokenize("I got a C in R, at the Café. 你好")
    ['i', 'got', 'a', 'c', 'in', 'r', 'at', 'the', 'café', '你', '好']
    """
    words = _word_pattern().findall(unicodedata.normalize("NFC", document))
    return [unicodedata.normalize("NFKC", word).casefold() for word in words]


@dataclass(frozen=True, eq=False, repr=False)
class BagOfWords:
    """A fixed vocabulary of V `words`, sorted, which turns documents into rows of counts.

    >>> bag, counts = bag_of_words(["to be or not to be"])
    >>> bag.counts(["Be quick, be!"]).toarray()
    array([[2., 0., 0., 0.]])
    """

    words: Labels
    tokenizer: Tokenizer
    columns: Mapping[str, int]

    def counts(self, documents: Iterable[str]) -> sparse.csr_array:
        """How often each word occurs in each document, (N, V). Unknown words are left out."""
        return _count(*_pieces(documents, self.tokenizer), self.columns)

    def __repr__(self) -> str:
        return f"BagOfWords of {len(self.words):,} words"


def bag_of_words(
    documents: Iterable[str], tokenizer: Tokenizer = tokenize
) -> tuple[BagOfWords, sparse.csr_array]:
    """The vocabulary of N documents, and their sparse counts, (N, V). Word order is lost.

    >>> bag, counts = bag_of_words(["to be or not to be"])
    >>> bag.words, counts.toarray()
    (array(['be', 'not', 'or', 'to'], dtype=object), array([[2., 1., 1., 2.]]))
    """
    occurrences, meanings = _pieces(documents, tokenizer)
    words = sorted(set(itertools.chain.from_iterable(meanings)))
    if not words:
        raise ValueError("the documents contain no words")
    columns = dict(zip(words, itertools.count()))
    bag = BagOfWords(frozen(np.fromiter(words, dtype=object)), tokenizer, columns)
    return bag, _count(occurrences, meanings, columns)


# The rest is speed machinery. A byte table cuts a document at ASCII spaces and punctuation far
# faster than a pattern can. Only the distinct pieces that are not ASCII then go to `tokenize`.
_KEPT = (string.ascii_letters + string.digits).encode() + bytes(range(128, 256))
_CUT = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()


def _pieces(documents: Any, tokenizer: Tokenizer) -> tuple[sparse.csr_array, list[list[str]]]:
    """Which distinct pieces each document has, and the words that each piece stands for."""
    if isinstance(documents, str):
        documents = [documents]
    elif getattr(documents, "ndim", 1) == 2 and documents.shape[1] == 1:
        documents = np.asarray(documents)[:, 0]
    elif getattr(documents, "ndim", 1) != 1:
        raise ValueError(f"documents has shape {documents.shape}: expected one column of texts")
    numbers: dict[Any, int] = defaultdict(itertools.count().__next__)
    found, ends, quick = array("i"), [0], tokenizer is tokenize
    for row, text in enumerate(documents):
        if not isinstance(text, str):
            raise ValueError(f"document {row} (counting from 0) is {text!r:.40}, not text")
        pieces = text.encode(errors="replace").translate(_CUT).split() if quick else tokenizer(text)
        found.fromlist(list(map(numbers.__getitem__, pieces)))
        ends.append(len(found))
    if quick:
        meanings = [[p.decode()] if p.isascii() else tokenize(p.decode()) for p in numbers]
    else:
        meanings = [[piece] for piece in numbers]
    return _ones(np.asarray(found), ends, len(numbers)), meanings


def _count(
    occurrences: sparse.csr_array, meanings: list[list[str]], columns: Mapping[str, int]
) -> sparse.csr_array:
    """Documents by pieces, times pieces by words. The product adds up the repeats."""
    words = itertools.chain.from_iterable(meanings)
    found = np.fromiter(map(columns.get, words, itertools.repeat(-1)), dtype=np.int32)
    ends = np.cumsum([0, *map(len, meanings)])
    known_before = np.cumsum(np.append(0, found >= 0))
    return sparse.csr_array(
        occurrences @ _ones(found[found >= 0], known_before[ends], len(columns))
    )


def _ones(columns: Any, ends: Any, width: int) -> sparse.csr_array:
    entries = np.ones(len(columns)), columns, np.asarray(ends, dtype=np.int32)
    return sparse.csr_array(entries, shape=(len(ends) - 1, width))
