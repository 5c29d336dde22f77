"""The numbers, boxes and lines on a sheet, which every other mechanic changes through `tally`."""
