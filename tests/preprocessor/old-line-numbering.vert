// Before version 330, `#line` numbers its own line; before 420, a backslash does not continue a comment.
#version 150
#line 10
__LINE__ // comment \
__LINE__
// expect:
//   old-line-numbering.vert:11: warning: this comment ends with a backslash, but this version does not continue lines
//      --> old-line-numbering.vert:11:20
//      |
//   11 | __LINE__ // comment
//      |                    ^
//   #version 150
//   #line 10
//   11
//   12
