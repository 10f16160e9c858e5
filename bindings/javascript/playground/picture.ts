// Draws a Shadertoy shader, already translated to GLSL 300 ES, on WebGL 2.

import type { Member, Reflection } from "shaderc-rs";

const COVERING_TRIANGLE = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
const INPUT_BLOCK = "ShadertoyInputs";
const CHANNELS = 4;
const NOISE_SIZE = 64;
const SAMPLE_RATE = 44100;
/** A frame counts for no more than this, so that time stands still in a hidden tab. */
const LONGEST_FRAME_SECONDS = 0.25;

interface Block {
  buffer: WebGLBuffer;
  bytes: ArrayBuffer;
  /** Those that are filled. A shader's own uniforms stay zero. */
  members: Member[];
}

export class Picture {
  isPaused = false;
  readonly #canvas: HTMLCanvasElement;
  readonly #gl: WebGL2RenderingContext;
  #program: WebGLProgram | null = null;
  #blocks: Block[] = [];
  #seconds = 0;
  #frame = 0;
  #mouse = { x: 0, y: 0, pressX: 0, pressY: 0, isDown: false };

  /** `onRestored` must call `show` again: the browser has reset the GPU. */
  constructor(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext, onRestored: () => void) {
    this.#canvas = canvas;
    this.#gl = gl;
    bindNoise(gl);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#program = null;
      this.#blocks = [];
    });
    canvas.addEventListener("webglcontextrestored", () => {
      bindNoise(gl);
      onRestored();
    });
    for (const type of ["pointerdown", "pointermove", "pointerup"] as const) {
      canvas.addEventListener(type, (event) => {
        this.#follow(event);
      });
    }
    this.#animate(performance.now());
  }

  /** Draws this shader from now on. If the browser refuses it, this throws, and the last one stays. */
  show(glsl: string, reflection: Reflection): void {
    const gl = this.#gl;
    const program = link(gl, glsl);
    gl.deleteProgram(this.#program);
    for (const { buffer } of this.#blocks) gl.deleteBuffer(buffer);
    this.#program = program;
    this.#blocks = bindBlocks(gl, program, reflection);
    gl.useProgram(program);
    this.#draw(0);
  }

  #follow(event: PointerEvent): void {
    const [canvas, mouse] = [this.#canvas, this.#mouse];
    mouse.isDown = event.buttons !== 0 && (mouse.isDown || event.type === "pointerdown");
    if (!mouse.isDown) return;
    mouse.x = (event.offsetX / canvas.clientWidth) * canvas.width;
    mouse.y = (1 - event.offsetY / canvas.clientHeight) * canvas.height;
    if (event.type === "pointerdown") {
      canvas.setPointerCapture(event.pointerId);
      [mouse.pressX, mouse.pressY] = [mouse.x, mouse.y];
    }
    if (this.isPaused) this.#draw(0);
  }

  #animate(last: number): void {
    requestAnimationFrame((now) => {
      if (!this.isPaused && !this.#canvas.hidden) {
        const elapsed = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME_SECONDS);
        this.#seconds += elapsed;
        this.#draw(elapsed);
        this.#frame += 1;
      }
      this.#animate(now);
    });
  }

  /** The numbers of each input, with an array's elements four numbers apart as in std140. */
  #inputs(elapsed: number): Record<string, number[] | undefined> {
    const { x, y, pressX, pressY, isDown } = this.#mouse;
    const now = new Date();
    const sinceMidnight = (now.getTime() - new Date(now).setHours(0, 0, 0, 0)) / 1000;
    const eachChannel = (element: number[]) => Array.from({ length: CHANNELS }, () => element).flat();
    return {
      iResolution: [this.#canvas.width, this.#canvas.height, 1],
      iTime: [this.#seconds],
      iMouse: isDown ? [x, y, pressX, pressY] : [x, y, -pressX, -pressY],
      iDate: [now.getFullYear(), now.getMonth(), now.getDate(), sinceMidnight],
      iTimeDelta: [elapsed],
      iFrameRate: [elapsed > 0 ? 1 / elapsed : 0],
      iFrame: [this.#frame],
      iSampleRate: [SAMPLE_RATE],
      iChannelResolution: eachChannel([NOISE_SIZE, NOISE_SIZE, 1, 0]),
      iChannelTime: eachChannel([this.#seconds, 0, 0, 0]),
    };
  }

  #draw(elapsed: number): void {
    if (!this.#program) return;
    const gl = this.#gl;
    const inputs = this.#inputs(elapsed);
    for (const { buffer, bytes, members } of this.#blocks) {
      for (const { name, type, offset } of members) {
        const Numbers = type.name === "int" ? Int32Array : Float32Array;
        new Numbers(bytes, offset ?? 0).set(inputs[name] ?? []);
      }
      gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
    }
    // What a shader discards must not keep an earlier frame.
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

function link(gl: WebGL2RenderingContext, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  let log = "";
  for (const [stage, text] of [[gl.VERTEX_SHADER, COVERING_TRIANGLE], [gl.FRAGMENT_SHADER, fragment]] as const) {
    const shader = gl.createShader(stage);
    if (!shader) throw new Error("the browser has lost its GPU");
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    log += gl.getShaderInfoLog(shader) ?? "";
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  log += gl.getProgramInfoLog(program) ?? "";
  gl.deleteProgram(program);
  throw new Error(log);
}

function bindBlocks(gl: WebGL2RenderingContext, program: WebGLProgram, reflection: Reflection): Block[] {
  const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS) as number;
  const inputs = reflection.structs.find(({ name }) => name === INPUT_BLOCK)?.members ?? [];
  return Array.from({ length: count }, (_, index) => {
    const buffer = gl.createBuffer();
    gl.uniformBlockBinding(program, index, index);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, index, buffer);
    const size = gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE) as number;
    const members = gl.getActiveUniformBlockName(program, index) === INPUT_BLOCK ? inputs : [];
    return { buffer, bytes: new ArrayBuffer(size), members };
  });
}

/** Every sampler starts at unit 0, so this one texture is in all the channels. */
function bindNoise(gl: WebGL2RenderingContext): void {
  const texels = crypto.getRandomValues(new Uint8Array(NOISE_SIZE * NOISE_SIZE * 4));
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, NOISE_SIZE, NOISE_SIZE, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.generateMipmap(gl.TEXTURE_2D);
}
