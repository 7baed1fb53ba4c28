"""The Nine Lives bots that look ahead with the rules."""
