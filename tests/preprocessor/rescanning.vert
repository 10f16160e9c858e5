// A replacement is scanned again with what follows it, but a macro never expands inside itself.
#version 450
#define SELF SELF + 1
#define PING PONG
#define PONG PING
#define ID(x) x
#define ALIAS ID
#define APPLY(f, x) f(x)
#define TWICE(x) x x
#define NONE()
SELF; ID(SELF); PING; PONG;
ALIAS(1); APPLY(ID, 2); APPLY(ALIAS, ID(3)); ID(ID)(4);
ID; ID + 5; TWICE((a, b)); NONE() NONE;
ID /* between */
  (6
  );
// expect:
//   #version 450
//   SELF + 1; SELF + 1; PING; PONG;
//   1; 2; 3; ID(4);
//   ID; ID + 5; (a, b) (a, b); NONE;
//     6;
