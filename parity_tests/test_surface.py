def test_every_gap_between_the_frontends_is_on_record(parity):
    """Fails for an API, option or default that only Python has, or a shared API with no spec."""
    parity.check_surface()
