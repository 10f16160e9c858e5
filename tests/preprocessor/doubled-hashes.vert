#version 450
#if 0
first
##elif 1
second
#endif
#if 0
# # if 1
#endif
third
###endif
fourth
// expect:
//   #version 450
//   second
//   fourth
