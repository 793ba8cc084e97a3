"""The method that both exports state."""

from argsift.outputs.export.findings import MIN_PUBLISHED_GROUP, SMALLER_GROUPS, Findings
from argsift.outputs.remarks import Remark


def method_remarks(findings: Findings) -> list[Remark]:
    """Return what every report says of the map, and how this one checked, counted and quoted."""
    remarks = list(findings.remarks)
    checked = [question for question in findings.questions if question.checked_shares]
    if not checked:
        text = "The shares are unchecked: no random sample has measured the models' error on them."
    else:
        text = (
            "Where a person checked a random sample, corrected shares are given with 95% "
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
    is_pinned = any(point.has_pins for one in findings.questions for point in one.points)
    text += ", after those that a person chose." if is_pinned else "."
    remarks.append(Remark("quotes", f"{text} “[…]” marks a cut."))
    if findings.publish:
        text = "Ids and full texts are left out, and contact details are masked."
        if findings.group_headers:
            text += f" Groups of fewer than {MIN_PUBLISHED_GROUP} are pooled as “{SMALLER_GROUPS}”."
        remarks.append(Remark("publish", text))
    return remarks
