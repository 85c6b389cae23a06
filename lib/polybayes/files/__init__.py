"""Read users' data files, and write output safely."""

from polybayes.files.documents import read_documents
from polybayes.files.loss import LossTable, read_loss
from polybayes.files.numeric import read_labelled, read_xy
from polybayes.files.reader import read_table, read_variables
from polybayes.files.samples import Samples

__all__ = [
    "LossTable",
    "Samples",
    "read_documents",
    "read_labelled",
    "read_loss",
    "read_table",
    "read_variables",
    "read_xy",
]
