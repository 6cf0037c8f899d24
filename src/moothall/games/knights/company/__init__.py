"""The people of a campaign: making them, their gear, their Saves and what befalls them."""
