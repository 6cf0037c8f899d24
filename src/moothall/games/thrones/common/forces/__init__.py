"""Units that are hired, rise in revolt, or leave an area outside a march, and how far apart they stand."""
