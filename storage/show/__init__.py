"""What the show keeps beside the wall: gifts to thank, and the owner's sounds."""
