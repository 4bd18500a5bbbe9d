"""One self-contained HTML page about a run.

Start at `write_report`. `sections` and `whole_game` run each of `report_queries` and hand its rows
to `charts`; template.html tells the story.
"""
