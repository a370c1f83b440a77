"""What TensorFlow's and Keras's ops give, by the last part of their name."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


OP_MODULES = _names("""
    tf tf.math tf.nn tf.linalg tf.image tf.random tf.signal tf.bitwise tf.strings tf.math.special
    tf.experimental.numpy keras.ops keras.ops.nn keras.ops.numpy keras.ops.linalg keras.ops.image
    keras.random keras.backend keras.activations keras.losses keras.metrics
""")
"""A function directly in one of these gives one tensor, unless a table below says otherwise."""

OTHER_OPS = _names("""
    tf.io.read_file tf.io.decode_raw tf.io.decode_jpeg tf.io.decode_png tf.io.decode_image
    tf.io.decode_gif tf.io.decode_bmp tf.io.encode_jpeg tf.io.parse_tensor tf.io.serialize_tensor
    tf.sparse.to_dense tf.sparse.sparse_dense_matmul
""")

NOT_OPS = _names("""
    Assert as_dtype broadcast_static_shape check_pinned control_dependencies device get_logger
    get_current_name_scope get_static_value grad_pass_through group import_graph_def
    inside_function is_symbolic_tensor is_tensor load_library load_op_library make_ndarray
    make_tensor_proto no_gradient no_op nondifferentiable_batch_function print
    register_tensor_conversion_function type_spec_from_value variable_creator_scope
    get_global_generator set_global_generator set_seed seed create_rng_state
    backend batch_get_value batch_set_value cast_to_floatx clear_session count_params dtype epsilon
    eval floatx get_uid get_value image_data_format is_float_dtype is_int_dtype is_keras_tensor
    is_sparse name_scope ndim result_type set_epsilon set_floatx set_image_data_format set_value
    standardize_dtype function get_session set_session learning_phase set_learning_phase
    learning_phase_scope reset_uids manual_variable_initialization print_tensor
    get serialize deserialize convert_to_numpy custom_gradient vectorize slice_update
    isscalar finfo iinfo issubdtype promote_types experimental_enable_numpy_behavior
    random_normal_variable random_uniform_variable
""")

SEVERAL_RESULTS = _names("""
    approx_top_k approx_max_k approx_min_k top_k moments weighted_moments normalize_moments
    sufficient_statistics unique unique_with_counts eig eigh eigh_tridiagonal svd qr lu lu_factor
    slogdet normalize clip_by_global_norm identity_n shape_n tuple gradients hessians
    max_pool_with_argmax fractional_avg_pool fractional_max_pool isotonic_regression
    collapse_repeated compute_accidental_hits ctc_beam_search_decoder ctc_greedy_decoder ctc_decode
    ctc_unique_labels all_candidate_sampler fixed_unigram_candidate_sampler
    uniform_candidate_sampler
    learned_unigram_candidate_sampler log_uniform_candidate_sampler combined_non_max_suppression
    non_max_suppression_padded non_max_suppression_with_scores generate_bounding_box_proposals
    image_gradients sample_distorted_bounding_box stateless_sample_distorted_bounding_box
    required_space_to_batch_paddings ragged_fill_empty_rows unicode_decode_with_offsets
    unicode_split_with_offsets rnn switch fori_loop associative_scan nonzero fft fft2 ifft2 rfft
    stft histogram unravel_index embedding_lookup_sparse bytes_split unicode_split unicode_decode
    ngrams normalize_batch_in_training in_train_phase in_test_phase divmod broadcast_arrays
    diag_indices hsplit vsplit dsplit array_split linspace map cond while_loop scan vectorized_map
""")
"""A tuple, a ragged tensor, or something that depends on the arguments."""

LIST_RESULTS = _names("split unstack meshgrid dynamic_partition")

NO_GRADIENT = _names("""
    argmax argmin argsort round rint floor ceil floordiv floor_divide stop_gradient equal not_equal
    less less_equal greater greater_equal logical_and logical_or logical_not logical_xor
    reduce_any reduce_all is_nan is_inf is_finite count_nonzero one_hot searchsorted in_top_k
    categorical
""")

READS_ONLY_SHAPE = _names("shape size rank zeros_like ones_like")

ELEMENTWISE = _names("""
    abs negative sign square sqrt rsqrt exp expm1 log log1p sin cos tan tanh sigmoid relu relu6 elu
    selu gelu leaky_relu softplus softsign softmax log_softmax round rint floor ceil identity
    stop_gradient clip_by_value clip_by_norm l2_normalize dropout cumsum cumprod
""")
"""The result has the first argument's shape, and for real numbers its dtype."""

KEEPS_DTYPE = _names("""
    add subtract multiply maximum minimum pow matmul reduce_sum reduce_mean reduce_max reduce_min
    reduce_prod reshape transpose squeeze expand_dims tile gather gather_nd boolean_mask pad
    reverse roll slice repeat broadcast_to sort concat stack add_n tensor_scatter_nd_update
    zeros_like ones_like norm reduce_std reduce_variance reduce_logsumexp divide_no_nan
    squared_difference
""")

FIXED_DTYPE = {
    **dict.fromkeys(_names("shape size rank"), "int32"),
    **dict.fromkeys(_names("argmax argmin count_nonzero categorical"), "int64"),
    **dict.fromkeys(
        _names("""
            equal not_equal less less_equal greater greater_equal logical_and logical_or logical_not
            reduce_any reduce_all is_nan is_inf is_finite sequence_mask
        """),
        "bool",
    ),
    **dict.fromkeys(_names("zeros ones eye normal uniform truncated_normal"), "float32"),
    "timestamp": "float64",
}
"""The dtype of TensorFlow's own op when no dtype argument is given."""

DTYPE_PARAMETERS = ("dtype", "output_type", "out_type")

TAKES_SHAPE = _names("zeros ones fill normal uniform truncated_normal")
"""The first argument is the shape of the result."""
