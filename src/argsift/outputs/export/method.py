"""The method that both exports state."""

from argsift.outputs.export.findings import Findings
from argsift.outputs.export.small_groups import MIN_PUBLISHED_GROUP, SMALLER_GROUPS
from argsift.outputs.remarks import Remark


def method_remarks(findings: Findings) -> list[Remark]:
    """Return what every report says of the map, and how this one checked, counted and quoted."""
    remarks = list(findings.remarks)
    if models := ", ".join(findings.writing.drafted_by):
        text = (
            f"A language model ({models}) drafted some of the commentary, and a person accepted it."
        )
        remarks.append(Remark("drafted", text))
    checked = [question for question in findings.questions if question.best_estimate]
    if not checked:
        text = "No random sample has measured the models' error, so their figures are unchecked."
    else:
        text = (
            "Where a person checked a random sample, the best estimates are given with 95% "
            "intervals, by prediction-powered inference (Angelopoulos et al. 2023). The intervals "
            "cover the models' error, and not who chose to respond. All other counts are unchecked."
        )
    remarks.append(Remark("checked", text))
    if any(question.campaigns for question in findings.questions):
        text = (
            "Every copy of a form letter counts. A point's figure “without campaigns” leaves out "
            "the letters' shared text, and keeps what their senders added."
        )
        remarks.append(Remark("campaigns", text))
    text = "Quotes are those that the models found most typical of their point"
    is_pinned = any(
        quote.pinned for one in findings.questions for point in one.points for quote in point.quotes
    )
    text += ", after those that a person chose." if is_pinned else "."
    remarks.append(Remark("quotes", f"{text} “[…]” marks a cut."))
    if findings.publish:
        text = "Ids and full texts are left out. Words such as “[name]” mask personal details."
        if findings.group_headers:
            text += (
                f" Groups of fewer than {MIN_PUBLISHED_GROUP} are pooled as “{SMALLER_GROUPS}”, "
                "with any others that would give them away by subtraction."
            )
        remarks.append(Remark("publish", text))
    return remarks
