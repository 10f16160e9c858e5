#pragma once

enum EProfile : unsigned {
    EBadProfile, ENoProfile = 1 << 0, ECoreProfile = 1 << 1, ECompatibilityProfile = 1 << 2, EEsProfile = 1 << 3,
    EProfileCount
};
