float twice() { return SCALED(2.0); }
