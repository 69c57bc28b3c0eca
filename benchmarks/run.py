"""Run the benchmarks, and print each one as a Markdown table."""

import argparse
from importlib import import_module
from pathlib import Path

TOPICS = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef rows(" in path.read_text()
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="leave out the longest runs")
    options = parser.parse_args()
    for topic in options.topics or TOPICS:
        print(f"\n### {topic}\n")
        print("| job | seconds | peer | its seconds | ratio | target |\n" + "|---" * 6 + "|")
        for row in import_module(topic).rows(options.quick):
            ratio = row.peer / row.ours
            target = "" if row.at_least is None else f"{row.at_least:.3g}"
            target += " **missed**" * (ratio < (row.at_least or 0))
            cells = row.job, f"{row.ours:.3g}", row.peer_name, f"{row.peer:.3g}", f"{ratio:,.2f}"
            print(f"| {' | '.join(cells)} | {target} |", flush=True)


if __name__ == "__main__":
    main()
