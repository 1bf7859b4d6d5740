"""Design-space exploration. Worker processes import `rows` alone, which needs no pandas."""
