"""What runs inside the student's process. It knows no expected value and no score."""
