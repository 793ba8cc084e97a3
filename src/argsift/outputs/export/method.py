"""The method that both exports state."""

from argsift.outputs.export.findings import MIN_PUBLISHED_GROUP, SMALLER_GROUPS, Findings
from argsift.outputs.remarks import Statement


def method_statements(findings: Findings) -> list[Statement]:
    """What every report says of the map, and how this one checked, counted and quoted."""
    statements = list(findings.statements)
    checked = [question for question in findings.questions if question.checked_shares]
    if not checked:
        text = "The shares are unchecked: no random sample has measured the models' error on them."
    else:
        text = (
            "Where a person checked a random sample, corrected shares are given with 95% "
            "intervals, by prediction-powered inference (Angelopoulos et al. 2023). The intervals "
            "cover the models' error, and not who chose to respond. All other counts are unchecked."
        )
    statements.append(Statement("checked", text))
    if any(question.campaigns for question in findings.questions):
        text = (
            "Every copy of a form letter counts. A point's figure “without campaigns” leaves out "
            "the letters' shared text, and keeps what their senders added."
        )
        statements.append(Statement("campaigns", text))
    text = "Quotes are those that the models found most typical of their point"
    is_pinned = any(point.has_pins for one in findings.questions for point in one.points)
    text += ", after those that a person chose." if is_pinned else "."
    text += " Unless a person named it, a point is named by a quote, and a broad one by key words."
    statements.append(Statement("quotes", f"{text} “[…]” marks a cut."))
    if findings.publish:
        text = "Ids and full texts are left out, and e-mail addresses and phone numbers are masked."
        if findings.group_headers:
            text += f" Groups of fewer than {MIN_PUBLISHED_GROUP} are pooled as “{SMALLER_GROUPS}”."
        statements.append(Statement("publish", text))
    return statements
