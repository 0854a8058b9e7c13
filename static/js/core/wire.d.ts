// Generated from the routes in app/ by `npm run types`.

export type LayerRequest =
  | ConvLayer
  | Im2ColLayer
  | Col2ImLayer
  | ConvBackwardLayer
  | AffineLayer
  | AffineBackwardLayer
  | TransposedLayer
  | PoolLayer
  | PoolBackwardLayer;

export interface Wire {
  requests: Requests;
  replies: Replies;
  upload: ImageReply;
  model: OwnModel;
  class: LiveClass;
}
export interface Requests {
  conv: ConvRequest;
  "conv/backward": ConvBackwardRequest;
  "conv/backprop": ConvBackpropRequest;
  "conv/sparse": SparseRequest;
  affine: AffineRequest;
  "affine/backward": AffineBackwardRequest;
  "affine/backprop": AffineBackpropRequest;
  "affine/classifier": Request;
  im2col: Im2ColRequest;
  "im2col/col2im": Col2ImRequest;
  "im2col/race": RaceRequest;
  "conv-transpose": TransposedRequest;
  "conv-transpose/stamps": TransposedRequest;
  train: TrainRequest;
  "train/digits": Request;
  network: NetworkRequest;
  "network/digits": DigitsRequest;
  "network/structure": ModelRequest;
  stack: StackRequest;
  shift: ShiftRequest;
  "shift/accuracy": Request;
  worksheet: LayerRequest;
  addresses: Request;
  qr: CodeRequest;
  pool: PoolRequest;
  "pool/backward": PoolBackwardRequest;
  numbers: NumbersRequest;
  mistakes: MistakesRequest;
  "class/answer": ClassAnswer;
  "class/digit": SentDigit;
  "class/tally": TallyRequest;
  "class/wall": WallRequest;
  "class/remove": Removal;
}
export interface ConvRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
}
export interface ConvBackwardRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
  /**
   * @minItems 1
   */
  grad_y: number[][][];
}
export interface ConvBackpropRequest {
  descents?: number;
  rate?: number | null;
  hold_bias?: boolean;
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
  target?: number[][][] | null;
}
export interface SparseRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
}
export interface AffineRequest {
  /**
   * @minItems 1
   */
  x: number[][];
  /**
   * @minItems 1
   */
  w: number[][];
  b?: number[] | null;
  activation?: string;
}
export interface AffineBackwardRequest {
  /**
   * @minItems 1
   */
  x: number[][];
  /**
   * @minItems 1
   */
  w: number[][];
  b?: number[] | null;
  activation?: string;
  /**
   * @minItems 1
   */
  grad_y: number[][];
}
export interface AffineBackpropRequest {
  descents?: number;
  rate?: number | null;
  hold_bias?: boolean;
  /**
   * @minItems 1
   */
  x: number[][];
  /**
   * @minItems 1
   */
  w: number[][];
  b?: number[] | null;
  activation?: string;
  target?: number[][] | null;
}
/**
 * Misspelt fields are refused: ignoring `strides` would give a confident wrong answer.
 */
export interface Request {}
export interface Im2ColRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
  second?: number[][][] | null;
  by_picture?: boolean;
}
export interface Col2ImRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
  overwrite?: boolean;
}
export interface RaceRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[] | number[][] | ("valid" | "same" | "full" | "causal");
  pad_mode?: "zeros" | "reflect" | "replicate" | "circular";
  dilation?: number[];
  groups?: number;
  activation?: string;
  flip?: boolean;
  second?: number[][][] | null;
  by_picture?: boolean;
  round?: number;
}
export interface TransposedRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][][][];
  b?: number[] | null;
  stride?: number[];
  pad?: number[];
  dilation?: number[];
  output_pad?: number[];
}
export interface TrainRequest {
  layer?: "loop" | "im2col";
  seed?: number;
  steps: number;
  filters?: number;
  optimiser?: "adam" | "sgd";
  rate?: number;
  state?: RunState | null;
  watch?: boolean;
}
/**
 * Every parameter, flattened and joined. Adam adds its two running averages, laid out likewise.
 */
export interface RunState {
  step: number;
  /**
   * @minItems 1
   */
  parameters: number[];
  means?: number[] | null;
  squares?: number[] | null;
}
/**
 * `x` runs from 0 to 255, with ink high. It is 1×28×28, or has the shape of the model's input.
 */
export interface NetworkRequest {
  model?: string | null;
  scaling?: string | null;
  layers?: boolean;
  /**
   * @maxItems 301
   */
  pages?: number[];
  /**
   * @maxItems 301
   */
  sizes?: number[];
  unit?: UnitWanted | null;
  /**
   * @minItems 1
   */
  x: number[][][];
}
/**
 * `layer` counts the model's layers from 0. `map` is one of its maps or, if it is flat, one of its outputs.
 *
 * Without a `map`, it is the one with the largest value on the layer's page.
 */
export interface UnitWanted {
  layer: number;
  map?: number | null;
}
export interface DigitsRequest {
  model?: string | null;
  scaling?: string | null;
  /**
   * @minItems 1
   */
  x: number[][][][];
}
/**
 * `model` is the `id` that /api/model gave. Without it, the built-in reader is meant.
 *
 * Once the server has let a model go, the refusal is `model_forgotten`: send the file again, and repeat the request.
 */
export interface ModelRequest {
  model?: string | null;
}
/**
 * Either pasted `text` or `layers`. A text may name its own input.
 */
export interface StackRequest {
  text?: string | null;
  layers?:
    | (
        | Convolution
        | Transposed
        | Pooling
        | WholePooling
        | Upsampling
        | Flattening
        | Reshaping
        | Dense
        | Normalising
        | InstanceNormalising
        | GroupNormalising
        | LayerNormalising
        | LearntSlope
        | Rescaling
        | Dropout
        | Activating
        | Softmax
        | Shuffling
      )[]
    | null;
  input?: number[] | null;
}
export interface Convolution {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  takes: number | null;
  filters: number;
  size: number[];
  stride: number[];
  dilation: number[];
  groups: number;
  bias: boolean;
  kind: "conv";
  pad: number[][] | "same";
  pad_mode: "zeros" | "reflect" | "replicate" | "circular";
}
/**
 * Its windows lie on its output. `same` gives the input's size times the stride, as in Keras.
 */
export interface Transposed {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  takes: number | null;
  filters: number;
  size: number[];
  stride: number[];
  dilation: number[];
  groups: number;
  bias: boolean;
  kind: "transposed";
  pad: number[] | "same";
  output_pad: number[];
}
/**
 * With `ceil`, a last window may hang over the edge. `counts_pad` says whether an average counts the padding.
 */
export interface Pooling {
  kind: "pool";
  mode: "max" | "average";
  size: number[];
  stride: number[];
  dilation: number[];
  pad: number[][] | "same";
  ceil: boolean;
  counts_pad: boolean;
}
/**
 * Whatever its size, each map shrinks to `to`.
 */
export interface WholePooling {
  kind: "whole_pool";
  mode: "max" | "average";
  to: number[];
}
/**
 * Each map is stretched `to` a fixed size, or else by `scale`.
 */
export interface Upsampling {
  kind: "upsample";
  scale: number[];
  to: number[] | null;
  method: "nearest" | "bilinear" | "bicubic";
}
/**
 * `takes` is the length that it was told to give, as in `view(-1, 400)`.
 */
export interface Flattening {
  kind: "flatten";
  takes: number | null;
}
export interface Reshaping {
  kind: "reshape";
  to: number[];
}
/**
 * `takes` is the inputs that it was told to expect, as PyTorch's are. Without it, it takes whatever arrives.
 */
export interface Dense {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  kind: "affine";
  outputs: number;
  bias: boolean;
  takes: number | null;
}
/**
 * Batch normalisation. Its running averages are no parameters.
 */
export interface Normalising {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  takes: number | null;
  learns: boolean;
  kind: "norm";
}
export interface InstanceNormalising {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  takes: number | null;
  learns: boolean;
  kind: "instance_norm";
}
export interface GroupNormalising {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  takes: number | null;
  learns: boolean;
  kind: "group_norm";
  groups: number;
}
/**
 * It `learns` a scale and a shift for each number that it averages `over`, whose `lengths` it may be told.
 */
export interface LayerNormalising {
  activation:
    | (
        | "relu"
        | "leaky_relu"
        | "relu6"
        | "elu"
        | "selu"
        | "gelu"
        | "gelu_tanh"
        | "silu"
        | "mish"
        | "sigmoid"
        | "tanh"
        | "softplus"
        | "hard_sigmoid"
        | "hard_swish"
      )
    | null;
  alpha: number | null;
  tie: number | null;
  kind: "layer_norm";
  over: "all" | "map" | "row" | "channels";
  learns: boolean;
  lengths: number[] | null;
}
/**
 * PReLU: a leaky ReLU that learns a slope `per` layer, channel or cell.
 */
export interface LearntSlope {
  tie: number | null;
  takes: number | null;
  kind: "prelu";
  per: "layer" | "channel" | "cell";
}
/**
 * A fixed scale and shift, such as a model's own division by 255.
 */
export interface Rescaling {
  kind: "rescale";
}
export interface Dropout {
  kind: "dropout";
  rate: number;
}
export interface Activating {
  kind: "activation";
  activation:
    | "relu"
    | "leaky_relu"
    | "relu6"
    | "elu"
    | "selu"
    | "gelu"
    | "gelu_tanh"
    | "silu"
    | "mish"
    | "sigmoid"
    | "tanh"
    | "softplus"
    | "hard_sigmoid"
    | "hard_swish";
  alpha: number | null;
}
export interface Softmax {
  kind: "softmax";
  log: boolean;
}
/**
 * Pixel shuffle: each `factor`² maps are interleaved into one larger map.
 */
export interface Shuffling {
  kind: "shuffle";
  factor: number;
}
export interface ShiftRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  /**
   * @minItems 1
   */
  w: number[][];
  /**
   * @minItems 1
   */
  b: number[];
  stride?: 1 | 2;
  activation?: string;
}
export interface ConvLayer {
  filter?: number;
  columns?: boolean;
  route: "conv";
  request: ConvRequest;
}
export interface Im2ColLayer {
  filter?: number;
  columns?: boolean;
  route: "im2col";
  request: Im2ColRequest;
}
export interface Col2ImLayer {
  filter?: number;
  columns?: boolean;
  route: "im2col/col2im";
  request: Col2ImRequest;
}
export interface ConvBackwardLayer {
  filter?: number;
  columns?: boolean;
  route: "conv/backward";
  request: ConvBackwardRequest;
}
export interface AffineLayer {
  filter?: number;
  columns?: boolean;
  route: "affine";
  request: AffineRequest;
}
export interface AffineBackwardLayer {
  filter?: number;
  columns?: boolean;
  route: "affine/backward";
  request: AffineBackwardRequest;
}
export interface TransposedLayer {
  filter?: number;
  columns?: boolean;
  route: "conv-transpose";
  request: TransposedRequest;
}
export interface PoolLayer {
  filter?: number;
  columns?: boolean;
  route: "pool";
  request: PoolRequest;
}
export interface PoolRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  size?: number[];
  stride?: number[] | null;
  pad?: number[];
  mode?: "max" | "average";
}
export interface PoolBackwardLayer {
  filter?: number;
  columns?: boolean;
  route: "pool/backward";
  request: PoolBackwardRequest;
}
export interface PoolBackwardRequest {
  /**
   * @minItems 1
   */
  x: number[][][];
  size?: number[];
  stride?: number[] | null;
  pad?: number[];
  mode?: "max" | "average";
  /**
   * @minItems 1
   */
  grad_y: number[][][];
}
export interface CodeRequest {
  link: string;
}
export interface NumbersRequest {
  text?: string | null;
  file?: string | null;
  width?: number;
}
/**
 * `right` is the output as the board draws it. The answer is `values`, each good to within its margin.
 *
 * The answer is all the maps, or only `map`, or only that map's `cell`.
 */
export interface MistakesRequest {
  layer: LayerRequest;
  /**
   * @minItems 1
   */
  right: number[][][];
  /**
   * @maxItems 4
   */
  shape: number[];
  /**
   * @minItems 1
   */
  values: number[];
  /**
   * @minItems 1
   */
  margins: number[];
  map?: number;
  cell?: number | null;
}
export interface ClassAnswer {
  who: string;
  question: string;
  choice?: number | null;
  number?: number | null;
}
export interface SentDigit {
  who: string;
  /**
   * @minItems 1
   */
  x: number[][];
}
/**
 * By default, the question that was asked last. Digits that were `removed` do not count if they come again.
 */
export interface TallyRequest {
  key: string;
  question?: string | null;
  /**
   * @maxItems 500
   */
  removed?: string[];
}
/**
 * The page has the first `arrivals` of this `sitting` already.
 */
export interface WallRequest {
  key: string;
  sitting?: string | null;
  arrivals?: number;
}
export interface Removal {
  key: string;
  digit: string;
}
export interface Replies {
  conv: ConvTrace;
  "conv/backward": ConvGradients;
  "conv/backprop": BackpropTrace;
  "conv/sparse": SparseTrace;
  affine: AffineTrace;
  "affine/backward": AffineGradients;
  "affine/backprop": BackpropTrace;
  "affine/classifier": Classifier;
  im2col: Im2ColTrace;
  "im2col/col2im": Col2ImTrace;
  "im2col/race": Race;
  "conv-transpose": TransposedOutput;
  "conv-transpose/stamps": StampTrace;
  train: Stretch;
  "train/digits": ExamDigits;
  network: Reading;
  "network/digits": Digits;
  "network/structure": Structure;
  stack: StackTable;
  shift: ShiftTrace;
  "shift/accuracy": Accuracies;
  worksheet: Worksheet;
  addresses: Addresses;
  qr: QrCode;
  pool: PoolTrace;
  "pool/backward": PoolBackwardTrace;
  numbers: Numbers;
  mistakes: Mistakes;
  "class/answer": Sitting;
  "class/digit": Sitting;
  "class/tally": ClassTally;
  "class/wall": Wall;
  "class/remove": Sitting;
}
export interface ConvTrace {
  y: number[][][];
  steps: WindowStep[];
  matrix: number[][];
  layout: Layout;
  curve: Graph | null;
  source: Source;
}
export interface WindowStep {
  oh: number;
  ow: number;
  ih: number;
  iw: number;
  u: number[];
  y: number[];
}
/**
 * Term k of window n is cell `corners[n] + offsets[k]` of the padded picture, counting in reading order.
 *
 * For each of those cells, `cover` is how many windows read it, and `sources` is the pixel that it holds, or -1.
 */
export interface Layout {
  axes: AxisLayout[];
  padded: number[];
  output: number[];
  corners: number[];
  offsets: number[];
  cover: number[][];
  sources: number[];
}
/**
 * `at` and `under` are the slices of `Windows.at` and `Windows.under`.
 */
export interface AxisLayout {
  pixels: number;
  before: number;
  after: number;
  size: number;
  stride: number;
  dilation: number;
  mode: "zeros" | "reflect" | "replicate" | "circular";
  at: string[];
  under: string[];
}
export interface Graph {
  name: string;
  u: number[];
  y: number[];
}
export interface Source {
  name: string;
  file: string;
  lines: SourceLine[];
}
export interface SourceLine {
  code: string;
  tag: string;
}
export interface ConvGradients {
  grad_x: number[][][];
  grad_w: number[][][][];
  grad_b: number[];
}
/**
 * Each output cell is a step. `w` and `b` are as the steps downhill left them. Affine has no layout.
 *
 * `reads` has each output's cells of the padded input. `grad_x` has those same cells, unless the padding is made of
 * copies: then it has the unpadded pixels that they hold.
 */
export interface BackpropTrace {
  w: number[][];
  b: number[];
  u: number[];
  y: number[][];
  target: number[][];
  loss: number;
  descent: Descent | null;
  curve: Graph | null;
  grad_y: number[][];
  slopes: number[];
  grad_u: number[];
  grad_w: Tally;
  grad_b: Tally;
  grad_x: Tally;
  reads: number[][];
  nudges: Nudges;
  layout: Layout | null;
  source: Source;
}
/**
 * One step downhill from `loss`. The lists hold the weights, then the biases.
 *
 * Rate 0 means that no step was taken: no rate helped, or the one that was set would throw a number out of range.
 */
export interface Descent {
  loss: number;
  rate: number;
  before: number[];
  gradients: number[];
}
/**
 * After step n, the cells `cells[n]` hold `totals[n]`.
 */
export interface Tally {
  cells: number[][];
  totals: number[][];
}
/**
 * For each weight: the loss with it `size` lower and higher, and whether a sum then `crosses` a sharp bend.
 */
export interface Nudges {
  size: number;
  losses: number[][];
  slopes: number[];
  crosses: boolean[];
}
/**
 * `weight_numbers` says which of the filter's weights each entry of `matrix` is, from 1. The rest are 0.
 *
 * Where padding copies a pixel, an entry may be a sum of weights. It then has the number after the last weight's.
 */
export interface SparseTrace {
  matrix: number[][];
  weight_numbers: number[][];
  u: number[];
  y: number[];
  layout: Layout;
  curve: Graph | null;
  source: Source;
}
export interface AffineTrace {
  y: number[][];
  steps: AffineStep[];
  curve: Graph | null;
  source: Source;
}
export interface AffineStep {
  row: number;
  col: number;
  u: number;
}
export interface AffineGradients {
  grad_x: number[][];
  grad_w: number[][];
  grad_b: number[];
}
export interface Classifier {
  w: number[][];
  b: number[];
  accuracy: number;
}
/**
 * `dots` is cols · W, and `rows` adds b. `maps` holds each picture's output, and `y` the first one's.
 */
export interface Im2ColTrace {
  cols: number[][];
  y: number[][][];
  restored: number[][][];
  cover: number[][];
  matrix: number[][];
  dots: number[][];
  rows: number[][];
  maps: number[][][][];
  layout: Layout;
  curve: Graph | null;
  sources: Im2ColSources;
}
export interface Im2ColSources {
  window: Source;
  offset: Source;
  forward: Source;
}
/**
 * Each channel's tally has a step for each place in the filter. `restored` is what is left without the padding.
 */
export interface Col2ImTrace {
  cols: number[][];
  restored: number[][][];
  channels: Tally[];
  layout: Layout;
  source: Source;
}
export interface Race {
  loop: Runner;
  im2col: Runner;
  difference: number;
}
export interface Runner {
  maps: number[][][][];
  seconds: number;
}
export interface TransposedOutput {
  y: number[][][];
}
/**
 * The layout's padding is the border that is cropped from the output.
 */
export interface StampTrace {
  maps: StampedMap[];
  layout: Layout;
  source: Source;
}
/**
 * One output map. Each stamp is the sum of every channel's.
 */
export interface StampedMap {
  y: number[][];
  stamps: number[][];
  tally: Tally;
}
export interface Stretch {
  losses: number[];
  accuracy: number;
  seconds: number;
  diverged: boolean;
  snapshots: Snapshot[];
  state: SavedRun | null;
}
export interface Snapshot {
  w: number[][][];
  b: number[];
  exam: Exam | null;
}
/**
 * `wrong` refers to the unseen digits by position. A filter is `silent` if ReLU gives it only zeros on them all.
 */
export interface Exam {
  accuracy: number;
  wrong: number[];
  guesses: number[];
  silent: number;
}
export interface SavedRun {
  step: number;
  parameters: number[];
  means?: number[];
  squares?: number[];
}
export interface ExamDigits {
  x: number[][][];
  labels: number[];
  source: Source;
}
/**
 * `layers` is the scaled input and then each layer of the model. `pixels` is that input before its scaling.
 *
 * These and `unit` are empty unless they were asked for. `scores` are what the closing softmax takes, be it the
 * model's own or added, and `powers` is exp(score - `offset`). The offset changes no share. It is 0, or the top score
 * where exp of that would be unreadably large or small.
 */
export interface Reading {
  probabilities: number[];
  layers: LayerOutput[];
  pixels: number[][][];
  unit: Unit | null;
  scores: number[];
  offset: number;
  powers: number[];
  total: number;
}
/**
 * `maps` is one page of the layer's maps, starting at map `first`. A flat output is one whole map of one row.
 *
 * `reach` is the largest magnitude in all its maps.
 * A layer with an activation has its `curve`, and in a small model also `u`, the numbers that the curve bends.
 */
export interface LayerOutput {
  maps: number[][][];
  first: number;
  reach: number;
  u: number[][][] | null;
  curve: Graph | null;
}
/**
 * All that the arithmetic of any cell of one map needs, or that of one output of a flat layer.
 *
 * `inputs` are the maps of the layer before that it reads, starting at map `first`: a filter's group of channels,
 * the one channel of a layer that keeps channels apart, or the one that an output of flatten comes from. A flat input
 * is one whole map of one row. `column` is the weights that meet `inputs`, in their order.
 * `y` is the map, or a flat layer's whole row, and `u` is the same before its activation.
 */
export interface Unit {
  inputs: number[][][];
  first: number;
  column: number[] | null;
  bias: number | null;
  u: number[][];
  y: number[][];
}
/**
 * What the network reads in each picture.
 */
export interface Digits {
  digits: number[];
}
/**
 * `layers` and `rows` have an entry for each layer of `network`.
 *
 * A `small` model comes whole: every W is here, and a reading has every map and `u`. A larger one's reading has
 * `page` maps of each layer. `ending` says whether its softmax is its `own`, its own `log`-softmax, or `added`.
 */
export interface Structure {
  network: Stack;
  rows: StackRow[];
  parameters: number;
  layers: LayerStructure[];
  small: boolean;
  page: number;
  ending: "added" | "own" | "log";
  softmax: Source;
}
export interface Stack {
  input: number[];
  /**
   * @maxItems 300
   */
  layers: (
    | Convolution
    | Transposed
    | Pooling
    | WholePooling
    | Upsampling
    | Flattening
    | Reshaping
    | Dense
    | Normalising
    | InstanceNormalising
    | GroupNormalising
    | LayerNormalising
    | LearntSlope
    | Rescaling
    | Dropout
    | Activating
    | Softmax
    | Shuffling
  )[];
}
/**
 * `jump` is the strides so far, this layer's included. `axes` and `sources` run down, then across.
 *
 * A layer that `repeats` an earlier one, counting from 0, uses its weights and so has no `parameters` of its own.
 */
export interface StackRow {
  kind: string;
  given: number[];
  shape: number[];
  parameters: number;
  weights: number;
  biases: number;
  repeats: number | null;
  multiplications: number;
  field: number[] | null;
  jump: number[] | null;
  axes: StackAxis[] | null;
  sources: Sources[] | null;
}
/**
 * One direction of a layer's windows: `outputs` of them on `pixels`. A transposed layer's lie on its output.
 */
export interface StackAxis {
  pixels: number;
  before: number;
  after: number;
  size: number;
  stride: number;
  dilation: number;
  outputs: number;
}
/**
 * Each row or column of the output reads from `first` to `last` of the layer before, or none if that is less.
 */
export interface Sources {
  first: number[];
  last: number[];
}
/**
 * `kind` is that of the layer's row, so whole-map pooling is a `pool` with one large window.
 *
 * `matrix` is W, with one column for each filter or output, and zeros outside a filter's group. A large model has it
 * only for its slightest layers: otherwise a reading's `unit` has a column.
 * `divisors` says what an average divides each window's sum by, and `slopes` are a PReLU's, one for each channel.
 */
export interface LayerStructure {
  kind: string;
  source: Source;
  layout: Layout | null;
  matrix: number[][] | null;
  b: number[] | null;
  constants: Constants | null;
  divisors: number[] | null;
  slopes: number[] | null;
}
/**
 * For each channel, u = (x - `mean`) / √`variance` × `scale` + `shift`. Rescaling has no mean or variance.
 */
export interface Constants {
  scale: number[];
  shift: number[];
  mean: number[] | null;
  variance: number[] | null;
}
/**
 * `layers` has a row for each layer of `network`, as far as they can be measured.
 *
 * The lines of `code` are tagged `layer0`, `layer1` and so on. `pytorch` is the whole program, to copy.
 */
export interface StackTable {
  network: Stack;
  layers: StackRow[];
  parameters: number;
  mismatch: Mismatch | null;
  notes: StackNote[];
  code: Source;
  pytorch: string;
}
/**
 * `layer` counts from 0, and `arriving` is its input. `mended` is every layer, with that one mended.
 */
export interface Mismatch {
  layer: number;
  cause:
    | "inputs"
    | "channels"
    | "lengths"
    | "groups"
    | "channel_groups"
    | "window"
    | "cropped"
    | "reshape"
    | "needs_flat"
    | "needs_maps"
    | "shuffle";
  given: number;
  needed: number;
  arriving: number[];
  /**
   * @maxItems 300
   */
  mended: (
    | Convolution
    | Transposed
    | Pooling
    | WholePooling
    | Upsampling
    | Flattening
    | Reshaping
    | Dense
    | Normalising
    | InstanceNormalising
    | GroupNormalising
    | LayerNormalising
    | LearntSlope
    | Rescaling
    | Dropout
    | Activating
    | Softmax
    | Shuffling
  )[];
}
/**
 * `line` counts from 1, and is 0 for the whole text. `text` is that line, or the shape in a note on the input.
 */
export interface StackNote {
  code:
    | "input_read"
    | "input_unread"
    | "input_guessed"
    | "flatten_assumed"
    | "order_assumed"
    | "other_network"
    | "unused"
    | "elided"
    | "no_effect"
    | "running_averages"
    | "dense_on_maps"
    | "ceil_assumed"
    | "squeezed"
    | "last_output"
    | "settings_guessed"
    | "step_assumed"
    | "total_differs";
  line: number;
  text: string;
}
/**
 * The arrays have one item for each of `shifts`, and the first shift is none.
 *
 * For each cell of a picture, `sources` is the pixel of x that it holds, or -1.
 */
export interface ShiftTrace {
  shifts: number[][];
  pictures: number[][][];
  sources: number[][];
  u: number[][][];
  maps: number[][][];
  pooled: number[][][];
  map_change: number[];
  pooled_change: number[];
  scores: number[][];
  affine_w: number[][];
  affine_b: number[];
  layout: Layout;
  pool_layout: Layout;
  curve: Graph | null;
  conv_source: Source;
  affine_source: Source;
  pool_source: Source;
}
/**
 * Each model's accuracy on unseen digits that are moved 0, 1 and 2 pixels.
 */
export interface Accuracies {
  affine: number[];
  conv: number[];
  pooled: number[];
}
export interface Worksheet {
  task:
    | "conv"
    | "affine"
    | "columns"
    | "col2im"
    | "overwrite"
    | "conv-transpose"
    | "conv/backward"
    | "affine/backward"
    | "max"
    | "average"
    | "max/backward"
    | "average/backward";
  sizes: Sizes;
  givens: {
    [k: string]: number[][];
  };
  results: Result[];
  activation: string;
  axes: AxisLayout[] | null;
}
/**
 * The whole layer's shapes, as the scene writes them, and its parameters.
 */
export interface Sizes {
  x: number[];
  w: number[] | null;
  y: number[];
  groups: number;
  weights: number;
  biases: number;
}
export interface Result {
  name: string;
  values: number[][];
  exercises: Exercise[];
}
/**
 * Each of `terms` is two factors and their product. The `others` are given only as a subtotal.
 *
 * Pooling multiplies nothing, so there the second factor is 1.
 */
export interface Exercise {
  row: number;
  column: number;
  terms: number[][];
  others: number;
  subtotal: number;
  bias: number | null;
  sum: number;
  answer: number;
}
export interface Addresses {
  addresses: string[];
}
export interface QrCode {
  modules: number[][];
}
export interface PoolTrace {
  y: number[][][];
  layout: Layout;
  source: Source;
}
export interface PoolBackwardTrace {
  y: number[][][];
  layout: Layout;
  source: Source;
  grad_x: number[][][];
}
export interface Numbers {
  shape: number[];
  values: number[];
  skipped: string[];
}
/**
 * `numbers` give the whole answer. Failing that, `shape` give at least its wrong shape.
 */
export interface Mistakes {
  numbers: string[];
  shape: string[];
}
/**
 * It changes when the server has restarted. Whatever was sent before then must be sent again.
 */
export interface Sitting {
  sitting: string;
}
/**
 * `counts` has one for each choice, and `numbers` begins with the commonest.
 */
export interface ClassTally {
  sitting: string;
  question: string | null;
  answered: number;
  counts: number[];
  numbers: Typed[];
  phones: number;
  digits: number;
}
export interface Typed {
  number: number;
  count: number;
}
/**
 * Only the digits that the page does not have yet.
 */
export interface Wall {
  sitting: string;
  arrivals: number;
  phones: number;
  digits: WallDigit[];
}
/**
 * The same phone's same grid always has the same `id`, and the same phone the same `place`.
 */
export interface WallDigit {
  id: string;
  place: string;
  arrival: number;
  x: number[][];
  reading: number;
}
export interface ImageReply {
  x: number[][][];
  boxes: number[][];
  chosen: number | null;
  digits?: number[][][][];
  copy?: string;
  digit?: number[][][] | null;
  stages?: Stages;
  box?: number[] | null;
  reading?: Reading;
}
/**
 * Pictures as data URLs.
 */
export interface Stages {
  original: string;
  ink: string | null;
  crop: string | null;
}
/**
 * `id` stands for the model in other routes. `y` is its flattened output for an unscaled `x`, if one was given.
 *
 * Each of `scalings` was tried on as many bundled `digits`, and `scaling` names the best. If the model
 * `reads_digits` with none of them, it names the most usual.
 * `data_name` is what the model calls its separate file of weights. A `small` model comes whole in every reading.
 */
export interface OwnModel {
  id: string;
  data_name: string | null;
  small: boolean;
  network: Stack;
  layers: StackRow[];
  parameters: number;
  scalings: TriedScaling[];
  scaling: string;
  digits: number;
  reads_digits: boolean;
  y: number[] | null;
}
/**
 * The model takes (pixel ÷ `top` - `mean`) ÷ `deviation`, with a mean and a deviation for each channel.
 *
 * If it is `inverted`, 255 - pixel stands for the pixel. If it is `padded`, a digit gets a blank border instead of
 * being resized. `name` joins these, as in `mnist-inverted-padded`, and `range` is `unit` (0 to 1), `mnist`, `signed`
 * (-1 to 1), `bytes` (0 to 255) or `imagenet`. `accuracy` is from 0 to 1, or none if it could not be tried.
 */
export interface TriedScaling {
  name: string;
  range: string;
  inverted: boolean;
  padded: boolean;
  top: number;
  mean: number[];
  deviation: number[];
  accuracy: number | null;
}
export interface LiveClass {
  started: Started;
  steering: Steering;
  look: Look;
  projected: Projected;
}
export interface Started {
  code: string;
  key: string;
}
/**
 * `lesson` is the text of a lesson file that phones do not have. Leaving it out keeps the last one.
 *
 * Of two that cross on their way, the one with the higher `turn` counts.
 */
export interface Steering {
  key: string;
  link: string;
  question?: Question | null;
  lesson?: string | null;
  turn?: number | null;
}
/**
 * With no `choices`, the answer is a typed number. Once it is `revealed`, no answer can change.
 */
export interface Question {
  id: string;
  choices?: number;
  revealed?: boolean;
}
/**
 * The `version` and the `lesson_version` that a phone has already.
 */
export interface Look {
  who?: string | null;
  version?: string | null;
  lesson_version?: string | null;
}
/**
 * Only what the phone does not have yet, and its own `answer` to the question, if one is counted.
 */
export interface Projected {
  sitting: string;
  version: string;
  lesson_version: string | null;
  link?: string;
  question?: Question | null;
  lesson?: string;
  answer?: number;
}
