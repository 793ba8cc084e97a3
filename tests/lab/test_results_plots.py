import base64

import pandas as pd
import pytest

from argsift_lab.reports.results_plots import learning_curves


@pytest.mark.parametrize("modes", [["pairs"], ["pairs", "clustered"]])
def test_a_learning_curve_has_a_panel_only_for_what_was_scored(modes):
    rows = [(f"mine, topics: {n}", f"f_mean_{mode}", n / 10) for n in (1, 3) for mode in modes]
    image = learning_curves(pd.DataFrame(rows, columns=["system", "metric", "value"]))
    drawing = base64.b64decode(image.partition(",")[2]).decode()
    assert drawing.count('id="axes_') == len(modes)
