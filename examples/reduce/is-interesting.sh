#!/bin/sh
# A test for `shaderc-rs reduce`. A real one would hand the module in "$1" to a driver, and succeed if that crashes.
# This one stands in for a driver that cannot compile a dot product in a loop.
listing=$("${SHADERC:-shaderc-rs}" opt "$1" -S) || exit 1
case $listing in
  *OpLoopMerge*OpDot*) exit 0 ;;
  *) exit 1 ;;
esac
