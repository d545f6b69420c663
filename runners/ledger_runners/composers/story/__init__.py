"""From clauses to facts about who has, gains or loses how much of what."""
