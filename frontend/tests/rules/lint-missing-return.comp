#version 450
// flags: -Wlints
int branch(int x) { if (x > 0) return 1; else if (x < 0) return 2; } // warning: without a `return`
int both(int x) { if (x > 0) return 1; else { return 2; } }
int search(int x) { for (int i = 0; i < x; ++i) if (i == 3) return i; } // warning: without a `return`
int endless(int x) { while (true) { if (x++ > 3) return x; } }
int broken(int x) { for (;;) { if (x > 3) break; return x; } } // warning: without a `return`
int once(int x) { do { return x; } while (x > 0); }
int open(int x) { switch (x) { case 0: return 1; case 1: return 2; } } // warning: without a `return`
int closed(int x) { switch (x) { case 0: x++; case 1: return x; default: return 2; } }
int left(int x) { switch (x) { case 0: break; default: return 2; } } // warning: without a `return`
int known(int x) { if (true) return x; }
void main() {}
