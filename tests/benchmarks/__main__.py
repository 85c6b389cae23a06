"""Time polybayes beside its peers: python tests/benchmarks [WORD ...]

Prints a Markdown table. With words, it runs only the cases whose names contain one of them.
"""

import sys
import warnings

import classifiers
import commands
import others
import regressions
import texts
from measure import compare

warnings.simplefilter("ignore")
print("| Work | Fastest peer | Ours | Peer | Ratio | Target | Our MB | Peer's MB |")
print("|---|---|--:|--:|--:|--:|--:|--:|")
for module in regressions, classifiers, texts, others, commands:
    for case in module.cases():
        if any(word in case.name for word in sys.argv[1:] or [""]):
            print(compare(case), flush=True)
