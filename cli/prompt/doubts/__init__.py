"""Lines that could be recorded, and yet may mean something else.

`secrets`, `harm`, `rolls` and `sheets` each find one sort of doubt about a command. `questions` gathers a
line's doubts into one question, and `settling` asks it, or refuses the line where nobody can be asked.
"""
