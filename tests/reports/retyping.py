"""Has one LibreOffice process type values into a workbook, one at a time, and report its summary."""

import subprocess
from xml.sax.saxutils import escape

MACRO = """
Sub Retype
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  book = StarDesktop.loadComponentFromURL("{folder}/book.xlsx", "_blank", 0, hidden())
  book.calculateAll()
  summary = book.Sheets.getByName("Summary")
  Open "{folder}/edits.txt" For Input As #1
  Open "{folder}/summaries.txt" For Output As #2
  Do While Not EOF(1)
    Line Input #1, edit
    parts = Split(edit, " ")
    cell = book.Sheets.getByName("Inputs").getCellRangeByName(parts(0))
    before = cell.Value
    cell.Value = Val(parts(1))
    For row = 1 To {rows}
      text = ""
      For column = 3 To 10
        shown = summary.getCellByPosition(column, row)
        If column < 9 And shown.getError() = 0 Then
          text = text & Str(shown.Value) & "|"
        Else
          text = text & shown.String & "|"
        End If
      Next
      name_ = summary.getCellByPosition(13, row).String
      If name_ <> "" Then text = text & book.Sheets.getByName(name_).getCellRangeByName("D1").String
      Print #2, text
    Next
    cell.Value = before
  Loop
  Close
  book.close(True)
End Sub
"""
_LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"'
_PROFILE = {
    # Without this mark, a first start replaces the macro with its own blank one.
    "registrymodifications.xcu": '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted">'
    "<value>true</value></prop></item></oor:items>",
    "basic/script.xlc": f'<library:libraries {_LIBRARY}><library:library library:name="Standard" '
    'library:link="false"/></library:libraries>',
    "basic/Standard/script.xlb": f'<library:library {_LIBRARY} library:name="Standard">'
    '<library:element library:name="Edits"/></library:library>',
}


def summaries_after(content, edits, rows, folder):
    """For each cell and value, the summary's rows from the cost on, each ending in its sheet's verdict."""
    (folder / "book.xlsx").write_bytes(content)
    (folder / "edits.txt").write_text("".join(f"{cell} {value!r}\n" for cell, value in edits))
    macro = escape(MACRO.format(folder=folder.as_uri(), rows=rows))
    module = (
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Edits" '
        f'script:language="StarBasic">{macro}</script:module>'
    )
    for name, text in (_PROFILE | {"basic/Standard/Edits.xba": module}).items():
        path = folder / "profile/user" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--norestore", "macro:///Standard.Edits.Retype"]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    lines = [line.split("|") for line in (folder / "summaries.txt").read_text().splitlines()]
    return [lines[start : start + rows] for start in range(0, len(lines), rows)]
