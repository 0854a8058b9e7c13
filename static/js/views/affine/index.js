// The Affine view: from one row times one column to a convolution written as a matrix.

import { classifier } from "./classifier.js";
import { flatten } from "./flatten.js";
import { product, shapes } from "./matrices.js";
import { sparse } from "./sparse.js";

export default { product, shapes, flatten, classifier, sparse };
