"""What has become of names, members and arguments from one release to the next."""
