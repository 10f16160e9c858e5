#version 450
#define TEXT(x) #x
#define VALUE(x) TEXT(x)
#define SUM 1+  2
TEXT(SUM) VALUE(SUM) TEXT( say "hi\n" )
// expect:
//   #version 450
//   "SUM" "1+ 2" "say \"hi\\n\""
