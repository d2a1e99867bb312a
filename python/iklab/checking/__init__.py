"""Testing a student's own forward or inverse kinematics against iklab's, and saying what the mistake is."""
