"""How the base game meets people: what they see, type, settle in advance and correct."""
