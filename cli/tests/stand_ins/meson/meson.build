project('shaders', 'c')

glslang = find_program('glslangValidator', version: '>= 11')
# Some projects read the version themselves.
assert(run_command(glslang, '--version', check: true).stdout().split(':')[2].version_compare('>= 12.2'))

header = generator(
  glslang,
  output: '@PLAINNAME@.h',
  depfile: '@PLAINNAME@.d',
  arguments: [
    '--quiet', '--target-env', 'vulkan1.3', '-I' + meson.current_source_dir() / 'inc',
    '--vn', '@BASENAME@', '--depfile', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@',
  ],
)
executable('embedded', 'main.c', header.process('includes.vert', 'a.frag'))
