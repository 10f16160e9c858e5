#pragma once
#define GAIN 2.0
float brighten(float value) { return value * GAIN; }
