//! What every architecture must satisfy.

use candle_core::Device;
use shared::runtime::{
    backend::Cpu,
    bundle::{LstmConfig, TransformerConfig},
    model::{Batcher, Decoder, Prediction},
    tasks::{expect_ready, map_concurrently},
};

use super::{ops::Dropout, *};

const VOCABULARY: usize = 11;
const LSTM: LstmConfig = LstmConfig { width: 8, decoder_layers: 2 };
const TRANSFORMER: TransformerConfig = TransformerConfig {
    width: 8,
    heads: 2,
    feed_forward: 12,
    encoder_layers: 2,
    decoder_layers: 2,
    position_buckets: 8,
    max_distance: 12,
    countdown: 5,
};

/// Of unequal lengths, and long enough to reach the furthest position bucket.
fn examples() -> [Example; 2] {
    [(17, 4), (3, 18)].map(|(source, target)| Example {
        source: (0..source).map(|n| n * 7 % 11).collect(),
        target: (0..=target).map(|n| n * 3 % 11).collect(),
        countdown: (0..target).map(|n| n % 5).collect(),
        soft_labels: Vec::new(),
    })
}

fn networks() -> [(Box<dyn Network>, Parameters); 2] {
    let [mut lstm, mut transformer] = [1, 2].map(|seed| Parameters::new(seed, &Device::Cpu));
    [
        (Box::new(Lstm::new(LSTM, VOCABULARY, VOCABULARY, &mut lstm).unwrap()), lstm),
        (Box::new(Transformer::new(TRANSFORMER, VOCABULARY, &mut transformer).unwrap()), transformer),
    ]
}

fn batch() -> Batch {
    Batch::new(&examples().each_ref(), &Device::Cpu).unwrap()
}

#[test]
fn every_parameter_gets_a_gradient() {
    for (network, parameters) in networks() {
        let logits = network.logits(&batch(), &mut Dropout::new(0.1, 1, 1)).unwrap();
        let gradients = ops::cross_entropy(&logits, &batch().labels, 0.1).unwrap().backward().unwrap();
        for (name, var) in parameters.vars() {
            let size: f32 =
                gradients.get(var).expect(name).abs().unwrap().sum_all().unwrap().to_scalar().unwrap();
            assert!(size > 0.0 && size.is_finite(), "{name}");
        }
    }
}

async fn stepwise(decoder: &impl Decoder, example: &Example) -> Vec<f32> {
    let (mut states, mut prediction, mut logits) = ([decoder.start().0], Prediction::default(), Vec::new());
    for (&token, &left) in example.target.iter().zip(&example.countdown) {
        decoder.step(&mut states, &[token], &[left], &mut prediction).await;
        logits.extend(&prediction.logits);
    }
    logits
}

#[test]
fn inference_gives_the_logits_of_training() {
    let networks = networks();
    let lstm =
        shared::runtime::model::Lstm::new(LSTM, VOCABULARY, VOCABULARY, networks[0].1.to_weights().unwrap())
            .unwrap();
    let transformer = shared::runtime::model::Transformer::new(
        TRANSFORMER,
        VOCABULARY,
        networks[1].1.to_weights().unwrap(),
    )
    .unwrap();
    let batcher = Batcher::new(transformer.into(), Box::<Cpu>::default());
    let batched = map_concurrently(2, examples(), async |example| {
        stepwise(&batcher.encode(&example.source, None), &example).await
    });
    let inferred = [
        examples().map(|example| expect_ready(stepwise(&lstm.encode(&example.source), &example))).concat(),
        expect_ready(batcher.drive(batched, async || true)).unwrap().concat(),
    ];
    for ((network, _), inferred) in networks.iter().zip(inferred) {
        let trained: Vec<f32> =
            network.logits(&batch(), &mut Dropout::off()).unwrap().flatten_all().unwrap().to_vec1().unwrap();
        assert_eq!(trained.len(), inferred.len());
        assert!(
            trained.iter().zip(&inferred).all(|(a, b)| (a - b).abs() < 1e-4),
            "{trained:?} against {inferred:?}"
        );
    }
}

#[test]
fn position_buckets_are_t5s() {
    let t5 = TransformerConfig { position_buckets: 32, max_distance: 128, ..TRANSFORMER };
    let bucket = |distance: isize, sees_ahead| {
        shared::runtime::model::position_bucket(&t5, 500, 500usize.strict_add_signed(distance), sees_ahead)
    };
    assert_eq!(
        [-200, -16, -9, -7, 0, 1, 12, 64].map(|distance| bucket(distance, true)),
        [15, 10, 8, 7, 0, 17, 25, 30]
    );
    assert_eq!([-200, -32, -16, -9, 0].map(|distance| bucket(distance, false)), [31, 21, 16, 9, 0]);
}
