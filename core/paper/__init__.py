"""The paper's claims and tables, beside what is measured here."""
