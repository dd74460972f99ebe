"""`panggung replay`: scripts played through the real loop and storage, on a scripted clock."""
