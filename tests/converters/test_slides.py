import io

import pptx
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from raw_converters import convert


def test_a_slide_is_read_from_the_top_with_groups_data_and_notes(saved):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Made-up doses"
    body = slide.placeholders[1].text_frame
    body.text = "10"
    power = body.paragraphs[0].add_run()
    power.text = "6"
    power.font._element.set("baseline", "30000")
    inner = body.add_paragraph()
    inner.text, inner.level = "cells", 1
    data = CategoryChartData(number_format="0%")
    data.categories = ["Low", "High"]
    data.add_series("Response", [0.25, 0.5])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 6_000_000, 9, 9, data)
    table = slide.shapes.add_table(1, 3, 0, 5_000_000, 9, 9).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text, table.cell(0, 2).text = "Arm", "n"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 4_000_000, 9, 9).text = "Grouped"
    slide.notes_slide.notes_text_frame.text = "Say this."
    hidden = deck.slides.add_slide(deck.slide_layouts[5])
    hidden.shapes.title.text = "Spare"
    hidden.element.set("show", "0")

    document = convert(saved(deck), "talk.pptx")

    assert (document.format, document.title) == ("pptx", "Made-up doses")
    assert document.markdown.split("\n\n") == [
        "<!-- slide 1 -->",
        "## Slide 1: Made-up doses",
        "- 10<sup>6</sup>\n    - cells",
        "Grouped",
        "| Arm |  | n |\n| --- | --- | --- |",
        "Chart",
        "| Category | Response |\n| --- | --- |\n| Low | 25% |\n| High | 50% |",
        "### Notes",
        "Say this.",
        "<!-- slide 2 -->",
        "## Slide 2 (hidden): Spare\n",
    ]


def test_a_deck_of_pictures_needs_transcribing(saved, png):
    deck = pptx.Presentation()
    for _ in range(2):
        deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(io.BytesIO(png()), 0, 0)
    document = convert(saved(deck), "scans.pptx")
    assert document.needs_conversion
    assert [(f.file, f.provisional) for f in document.figures] == [("figures/fig-001.png", True)]
