"""Result tables, whose cells are built only for the rows that are asked for."""
