# Headers only, so far.
