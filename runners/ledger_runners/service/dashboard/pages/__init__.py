"""Each function here turns a visit into what the template of its name shows."""
